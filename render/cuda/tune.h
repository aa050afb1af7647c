#pragma once
#include <cstdlib>
#include <string>
#include <vector>
#include "platform/files.h"
#include "platform/embedded.h"
inline double tune(const char* name, double fallback) { const char* v = getenv((std::string("FW_") + name).c_str()); return v ? atof(v) : fallback; }
inline int tune(const char* name, int fallback) { return int(tune(name, double(fallback))); }
inline fw::embedded::Files tuned_headers(const char* folder, fw::embedded::Files files) {
  auto* out = new std::vector<fw::embedded::File>;
  for (auto f : files) out->push_back({f.path, *new std::string(fw::platform::read_file(std::string(folder) + "/" + std::string(f.path.substr(8)), 1 << 20))});
  return *out;
}
