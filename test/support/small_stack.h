// Running code on a stack that the test owns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace pqcpp::test {

/// Sanitizers and unoptimised builds have frames of their own making.
bool framesAreAsShipped();

/// Runs `body` on a thread with a stack of 128 KiB, below which lies a guard. Returns the part of
/// that stack that `body` changed, as it left it.
std::vector<std::uint8_t> runOnSmallStack(const std::function<void()>& body);

}  // namespace pqcpp::test
