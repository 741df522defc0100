/* Reads proofs as release 1.1.0 does. Each position has one safe cell, and one way to prove it. */
#include <demine.h>
#include <stdio.h>

/* A header that declares one of these in another way conflicts with it. */
int32_t demine_player_proof_length(const demine_player *);
int32_t demine_player_proof_uses_total(const demine_player *, uint32_t);
int32_t demine_player_proof_clues(const demine_player *, uint32_t, uint32_t *, uint32_t *, size_t);
int32_t demine_player_proof_safe(const demine_player *, uint32_t, uint32_t *, uint32_t *, size_t);
int32_t demine_player_proof_mines(const demine_player *, uint32_t, uint32_t *, uint32_t *, size_t);

typedef int32_t lister(const demine_player *, uint32_t, uint32_t *, uint32_t *, size_t);

static void print_cells(const char *name, lister *list, demine_player *player, uint32_t index) {
  uint32_t rows[8], cols[8];
  int32_t count = list(player, index, rows, cols, 8);
  printf(", %s", name);
  for (int32_t cell = 0; cell < count; cell++) printf(" (%u %u)", rows[cell], cols[cell]);
}

static void prove(demine_player *player, const char *layout, uint32_t first, uint32_t second) {
  demine_game *game;
  uint32_t row, col;
  demine_load(layout, DEMINE_RULES_CLASSIC, &game);
  demine_step(game, 1, first);
  demine_step(game, 1, second);
  demine_player_hint(player, game, &row, &col);
  demine_free(game);
  uint32_t length = (uint32_t)demine_player_proof_length(player);
  printf("%s: length %u\n", layout, length);
  for (uint32_t index = 0; index < length; index++) {
    printf("total %d", demine_player_proof_uses_total(player, index));
    print_cells("clues", demine_player_proof_clues, player, index);
    print_cells("safe", demine_player_proof_safe, player, index);
    print_cells("mines", demine_player_proof_mines, player, index);
    printf("\n");
  }
  printf("past the end: %d\n", demine_player_proof_uses_total(player, length));
}

int main(void) {
  demine_player *player;
  demine_player_new(DEMINE_LEVEL_FAST, &player);
  printf("before a hint: %d\n", demine_player_proof_length(player));
  prove(player, ".x..x.", 1, 3);
  prove(player, "x...", 2, 2);
  prove(player, "x..", 2, 2);
  demine_player_free(player);
  return 0;
}
