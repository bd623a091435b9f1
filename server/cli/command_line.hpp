// The program's commands and flags.
#pragma once

namespace gridpath::cli {

// The exit status: 0 for success, 1 if the command failed, and 2 if the arguments make no sense.
int run(int argc, const char* const* argv);

}  // namespace gridpath::cli
