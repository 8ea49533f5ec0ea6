#include "test/support/backend_test.h"

#include <string>

namespace pqcpp::test {
namespace {

class BackendTest : public testing::Test {
 public:
  BackendTest(Backend backend, void (*body)()) : backend_(backend), body_(body) {}

  void TestBody() override {
    if (!cpuRuns(backend_)) GTEST_SKIP() << "this CPU lacks the back end";
    body_();
  }

 private:
  Backend backend_;
  void (*body_)();
};

}  // namespace

bool registerBackendTest(const char* suite, const char* name, Backend backend, void (*body)()) {
  const std::string fullName = std::string(name).append("/").append(nameOf(backend));
  testing::RegisterTest(suite, fullName.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [=]() -> BackendTest* { return new BackendTest(backend, body); });
  return true;
}

}  // namespace pqcpp::test
