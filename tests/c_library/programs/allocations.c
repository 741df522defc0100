/* Dealing again, moving and reading cells allocate nothing. Linked statically, with the linker's
 * --wrap sending the library's allocations through the counters here. */
#include "check.h"

static unsigned allocations;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
  allocations++;
  return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
  allocations++;
  return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
  allocations++;
  return __real_realloc(block, size);
}

int main(void) {
  demine_game *game = dealt(16, 30, 99, DEMINE_RULES_MODERN, 0);
  uint8_t cells[480];
  uint32_t rows[480], cols[480];
  CHECK(allocations > 0);
  allocations = 0;
  for (uint64_t seed = 1; seed <= 20; seed++) {
    CHECK(demine_redeal(game, seed) == 0);
    CHECK(demine_flag(game, 16, 30) == DEMINE_STATUS_PLAYING);
    rows[0] = cols[0] = 8;
    CHECK(demine_play_moves(game, NULL, rows, cols, 1) == DEMINE_STATUS_PLAYING);
    for (uint32_t index = 0; demine_status(game) == DEMINE_STATUS_PLAYING; index++) {
      CHECK(demine_step(game, index / 30 + 1, index % 30 + 1) >= 0);
      CHECK(demine_changes(game, rows, cols, 480) >= 0 && demine_cells(game, cells, 480) == 480);
    }
  }
  CHECK(allocations == 0);
  demine_free(game);
  return EXIT_SUCCESS;
}
