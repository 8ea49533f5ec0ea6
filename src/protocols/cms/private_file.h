// A temporary file. std::tmpfile() takes no folder, and on Windows wants the drive's root.
#pragma once

#include <cstdio>
#include <string>

namespace pqcpp::cms {

/// Open for writing and reading, by this stream alone. It is gone once that is closed, even by the
/// end of the process. Null, with errno set, if it cannot be made.
std::FILE* createPrivateFile(const std::string& folder);

}  // namespace pqcpp::cms
