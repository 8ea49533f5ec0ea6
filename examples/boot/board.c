#include "board.h"

#include <string.h>

enum { kWriteText = 0x04, kExit = 0x20, kApplicationExit = 0x20026, kFaultStatus = 70 };

// From board.ld.
extern uint8_t dataInFlash[], dataStart[], dataEnd[], zerosEnd[], stackTop[];

int main(void);

int32_t callHost(uint32_t operation, const void* arguments) {
  int32_t result;
  __asm__ volatile("mov r0, %1\n mov r1, %2\n bkpt 0xAB\n mov %0, r0"
                   : "=r"(result)
                   : "r"(operation), "r"(arguments)
                   : "r0", "r1", "memory");
  return result;
}

void print(const char* text) { callHost(kWriteText, text); }

void powerOff(int status) {
  const int32_t arguments[] = {kApplicationExit, status};
  for (;;) callHost(kExit, arguments);
}

void onReset(void) {
  // The floating-point unit is off until CPACR grants access to coprocessors 10 and 11.
  *(volatile uint32_t*)0xE000ED88 |= 0xFU << 20;
  __asm__ volatile("dsb\n isb" : : : "memory");
  memcpy(dataStart, dataInFlash, (size_t)(dataEnd - dataStart));
  memset(dataEnd, 0, (size_t)(zerosEnd - dataEnd));
  powerOff(main());
}

static void onFault(void) {
  print("The processor faulted.\n");
  powerOff(kFaultStatus);
}

/// Every other fault is disabled after a reset, and so becomes a hard fault.
__attribute__((section(".vectors"), used)) static const struct {
  void* stack;
  void (*reset)(void);
  void (*nonMaskableInterrupt)(void);
  void (*hardFault)(void);
} kVectors = {stackTop, onReset, onFault, onFault};
