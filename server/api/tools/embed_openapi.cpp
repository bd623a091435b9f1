// embed_openapi IN.yaml OUT.inc: writes a YAML file as a C++ string literal of JSON. It runs during
// the build, so that the server needs no YAML library.
#include <yaml-cpp/yaml.h>

#include <fstream>
#include <iostream>
#include <string>

namespace {

std::string json_string(const std::string& text) {
  YAML::Emitter out;
  out << YAML::EscapeAsJson << YAML::DoubleQuoted << text;
  return out.c_str();
}

// The parser tags a plain scalar "?", and leaves its type to us.
bool is_json_literal(const YAML::Node& scalar) {
  const std::string& text = scalar.Scalar();
  double number = 0;
  return scalar.Tag() == "?" &&
         (text == "true" || text == "false" || YAML::convert<double>::decode(scalar, number));
}

std::string as_json(const YAML::Node& node) {
  if (node.IsNull()) return "null";
  if (node.IsScalar()) return is_json_literal(node) ? node.Scalar() : json_string(node.Scalar());
  std::string items;
  for (const auto& item : node) {
    if (!items.empty()) items += ',';
    items += node.IsMap() ? json_string(item.first.Scalar()) + ':' + as_json(item.second)
                          : as_json(item);
  }
  return node.IsMap() ? '{' + items + '}' : '[' + items + ']';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: embed_openapi IN.yaml OUT.inc");
  const std::string json = as_json(YAML::LoadFile(argv[1]));
  std::ofstream out(argv[2]);
  out << "R\"json(" << json << ")json\"\n" << std::flush;
  return out ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "embed_openapi: " << error.what() << '\n';
  return 1;
}
