// Defines PQCPP_SANITIZER where a sanitizer has taken over the stack and the heap.
#pragma once

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PQCPP_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define PQCPP_SANITIZER
#endif
#endif
