// Windows's counterpart of mode 0600, for the store and for the command.
#pragma once

#include <windows.h>
// This one needs windows.h before it.
#include <sddl.h>

#include <array>
#include <memory>
#include <string>
#include <system_error>

namespace pqcpp::windows {

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

inline void check(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// A security descriptor that inherits nothing, and allows everything to this process's user. It
/// names the user, since the owner of an elevated process's files is the group of administrators.
inline LocalMemory accessForUserAlone() {
  HANDLE token = nullptr;
  check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) != 0);
  const std::unique_ptr<void, decltype(&CloseHandle)> closer(token, CloseHandle);
  struct {
    TOKEN_USER user;
    std::array<BYTE, SECURITY_MAX_SID_SIZE> sid;
  } information{};
  DWORD size = 0;
  check(GetTokenInformation(token, TokenUser, &information, sizeof information, &size) != 0);
  char* sid = nullptr;
  check(ConvertSidToStringSidA(information.user.User.Sid, &sid) != 0);
  const LocalMemory owner(sid, LocalFree);
  const std::string rights = std::string("D:P(A;;FA;;;") + sid + ')';
  void* descriptor = nullptr;
  check(ConvertStringSecurityDescriptorToSecurityDescriptorA(rights.c_str(), SDDL_REVISION_1,
                                                             &descriptor, nullptr) != 0);
  return {descriptor, LocalFree};
}

}  // namespace pqcpp::windows
