#include "protocols/cms/private_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#if defined(_WIN32)
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

#include "pqcpp/rng.h"

namespace pqcpp::cms {

std::FILE* createPrivateFile(const std::string& folder) {
  CryptoPP::RandomNumberGenerator& rng = CryptoPP::PQC::SystemRNG();
  const std::string path = folder + "/.pqcpp-" + std::to_string(rng.GenerateWord32()) +
                           std::to_string(rng.GenerateWord32());
#if defined(_WIN32)
  const int descriptor =
      _sopen(path.c_str(), _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY | _O_TEMPORARY | _O_NOINHERIT,
             _SH_DENYRW, _S_IREAD | _S_IWRITE);
#else
#if defined(O_LARGEFILE)
  constexpr int kAnySize = O_LARGEFILE;
#else
  constexpr int kAnySize = 0;
#endif
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC | kAnySize, 0600);
  if (descriptor >= 0) unlink(path.c_str());
#endif
  if (descriptor < 0) return nullptr;
  std::FILE* const file = fdopen(descriptor, "w+b");
  if (file == nullptr) close(descriptor);
  return file;
}

}  // namespace pqcpp::cms
