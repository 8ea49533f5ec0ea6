// QEMU's mps2-an386, a Cortex-M4. Its console and its power switch are Arm's semihosting calls.
#pragma once

#include <stdint.h>

/// Asks the host for the operation of that number in Arm's semihosting specification.
int32_t callHost(uint32_t operation, const void* arguments);

void print(const char* text);

/// Ends the emulator with that exit status. Returning from main() does the same.
__attribute__((noreturn)) void powerOff(int status);
