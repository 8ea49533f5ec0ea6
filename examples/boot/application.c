// The image that is signed, and that the verifier starts.
#include "board.h"

int main(void) {
  print("The application is running.\n");
  return 0;
}
