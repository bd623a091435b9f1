// Replays the fuzzers' corpus. Files whose names start with "bad" must be refused.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/targets.hpp"

namespace gridpath::fuzz {
namespace {

template <class Check>
void for_each_corpus_file(Check check) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(GRIDPATH_CORPUS)) {
    if (!entry.is_regular_file()) continue;
    SCOPED_TRACE(entry.path().string());
    std::ifstream file(entry.path(), std::ios::binary);
    check(entry.path().parent_path().filename().string(), entry.path().filename().string(),
          std::string(std::istreambuf_iterator<char>(file), {}));
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(FuzzCorpus, EachFileIsAcceptedOrRefusedAsNamed) {
  for_each_corpus_file([](const auto& target, const auto& name, const auto& bytes) {
    EXPECT_EQ(run_target(target, bytes), !name.starts_with("bad"));
  });
}

TEST(FuzzCorpus, EachFileMayBeCutShortAnywhere) {
  for_each_corpus_file([](const auto& target, const auto& /*name*/, const auto& bytes) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_NO_THROW(run_target(target, bytes.substr(0, size))) << size << " bytes";
    }
  });
}

}  // namespace
}  // namespace gridpath::fuzz
