// Firmware that runs one set's operations for scripts/m4/emulator.py, and measures their stack.
//
// A word has four bytes, the lowest first. A string is a word for its length, and then its bytes.
// The device begins with the words of Sizes, and those of its pool and its RAM. Then, for each
// call:
//
//     host     a Call, and four strings: key, input, message and context
//     device   kWantsRandomBytes and how many, which the host sends; any number of times
//     device   kDone, the status, the bytes of stack, whether those were erased, the bytes of
//              workspace, and two strings of output
#include <stdbool.h>
#include <string.h>

#include "board.h"
#include "calls.h"
#include "markers.h"

enum { kOpen = 0x01, kWrite = 0x05, kRead = 0x06, kModeRead = 1, kModeWrite = 5 };
enum { kDone, kWantsRandomBytes };
enum { kStackBytes = 48 << 10, kAlignment = 16, kPaint = 0x5AC3A53C };

// From board.ld. The pool is all that lies between the variables and the stack.
extern uint8_t dataStart[], zerosEnd[], stackTop[];

static uintptr_t requests, replies, poolUsedTo;

static uintptr_t stackLimit(void) { return (uintptr_t)stackTop - kStackBytes; }

static void stop(const char* reason) {
  print(reason);
  powerOff(1);
}

static uintptr_t openOnHost(const char* path, uintptr_t mode) {
  const uintptr_t arguments[] = {(uintptr_t)path, mode, strlen(path)};
  return (uintptr_t)callHost(kOpen, arguments);
}

/// Either operation returns how many bytes it has not moved.
static void move(uint32_t operation, uintptr_t file, void* data, size_t size) {
  for (size_t left = size; left != 0;) {
    const uintptr_t arguments[] = {file, (uintptr_t)data + size - left, left};
    left = (size_t)callHost(operation, arguments);
    if (left >= arguments[2]) stop("The host has gone.\n");
  }
}

static void sendWord(size_t word) { move(kWrite, replies, &word, sizeof word); }

static size_t receiveWord(void) {
  size_t word = 0;
  move(kRead, requests, &word, sizeof word);
  return word;
}

static Bytes allocate(size_t size) {
  const uintptr_t start = (poolUsedTo + kAlignment - 1) & ~(uintptr_t)(kAlignment - 1);
  if (size > stackLimit() - start) stop("The buffers do not fit.\n");
  poolUsedTo = start + size;
  return (Bytes){(uint8_t*)start, size};
}

static void sendString(Bytes string) {
  sendWord(string.size);
  move(kWrite, replies, string.data, string.size);
}

static Bytes receiveString(void) {
  const Bytes string = allocate(receiveWord());
  move(kRead, requests, string.data, string.size);
  return string;
}

void drawRandomBytes(uint8_t* out, size_t size) {
  size_t request[] = {kWantsRandomBytes, size};
  move(kWrite, replies, request, sizeof request);
  move(kRead, requests, out, size);
}

static void allocateResults(Buffers* buffers, Call call, Sizes sizes) {
  const size_t needs[][3] = {
      [kGenerate] = {sizes.publicKey, sizes.privateKey, sizes.generationWork},
      [kEncapsulate] = {sizes.output, sizes.sharedSecret, sizes.publicWork},
      [kDecapsulate] = {0, sizes.sharedSecret, sizes.privateWork},
      [kSign] = {sizes.output, 0, sizes.privateWork},
      [kSignDeterministically] = {sizes.output, 0, sizes.privateWork},
      [kVerify] = {0, 0, sizes.publicWork}};
  buffers->first = allocate(needs[call][0]);
  buffers->second = allocate(needs[call][1]);
  buffers->work = allocate(needs[call][2]);
}

/// Whether the deepest frame was an eraser's. Its callees save five registers below it, and those
/// of a second eraser may lie just above these.
static bool isErased(const volatile uint32_t* lowest) {
  uint32_t left = 0;
  for (size_t i = 10; i < 42; ++i) left |= lowest[i];
  return left == 0;
}

/// Paints the free stack, and afterwards finds the lowest word that has lost its paint.
__attribute__((noinline)) static void performAndReport(Call call, Buffers* buffers) {
  volatile uint32_t* const bottom = (uint32_t*)stackLimit();
  uint32_t* top;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (volatile uint32_t* word = bottom; word != top; ++word) *word = kPaint;
  beginWatching();
  const int status = perform(call, buffers);
  endWatching();
  const volatile uint32_t* lowest = bottom;
  while (*lowest == kPaint) ++lowest;
  if (lowest == bottom) stop("The stack has overflowed.\n");
  const bool wasErased = isErased(lowest);
  sendWord(kDone);
  sendWord((size_t)status);
  sendWord((uintptr_t)top - (uintptr_t)lowest);
  sendWord(wasErased);
  sendWord(buffers->work.size);
}

int main(void) {
  requests = openOnHost("/dev/stdin", kModeRead);
  replies = openOnHost("/dev/stdout", kModeWrite);
  Sizes sizes = sizesOfSet();
  move(kWrite, replies, &sizes, sizeof sizes);
  sendWord(stackLimit() - (uintptr_t)zerosEnd);
  sendWord((uintptr_t)stackTop - (uintptr_t)dataStart);
  for (;;) {
    const Call call = (Call)receiveWord();
    Buffers buffers;
    poolUsedTo = (uintptr_t)zerosEnd;
    buffers.key = receiveString();
    buffers.input = receiveString();
    buffers.message = receiveString();
    buffers.context = receiveString();
    allocateResults(&buffers, call, sizes);
    performAndReport(call, &buffers);
    sendString(buffers.first);
    sendString(buffers.second);
  }
}
