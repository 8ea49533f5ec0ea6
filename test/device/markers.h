// The plugins know these two functions by name, and watch what runs between them.
#pragma once

/// `noipa` keeps each a function of its own, whose calls stay where they are.
__attribute__((noipa)) static void beginWatching(void) {}
__attribute__((noipa)) static void endWatching(void) {}
