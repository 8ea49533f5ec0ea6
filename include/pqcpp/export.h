/// \file
/// \brief Marks what a shared pqcpp exports.
#pragma once

#if defined(_WIN32)
#if defined(PQCPP_BUILDING_SHARED)
#define PQCPP_API __declspec(dllexport)
#elif defined(PQCPP_SHARED)
#define PQCPP_API __declspec(dllimport)
#else
#define PQCPP_API
#endif
#else
/// \brief Marks a class or a function that a shared library exports.
#define PQCPP_API __attribute__((visibility("default")))
#endif
