/* Counts clicks as release 1.1.0 does. */
#include <demine.h>
#include <stdio.h>

/* A header that declares one of these in another way conflicts with it. */
int32_t demine_zini(const demine_game *);
int32_t demine_human_zini(const demine_game *);
int32_t demine_eight_way_zini(const demine_game *);
int32_t demine_fewest_clicks(const demine_game *, uint32_t, demine_fewest **);
void demine_fewest_free(demine_fewest *);
int32_t demine_fewest_is_exact(const demine_fewest *);
int32_t demine_fewest_moves(const demine_fewest *, uint32_t *, uint32_t *, uint32_t *, size_t);

int main(void) {
  enum { CAP = 480 };
  uint32_t kinds[CAP], rows[CAP], cols[CAP];
  demine_game *game, *again;
  demine_fewest *fewest;
  char layout[CAP + 17];
  demine_new(16, 30, 99, DEMINE_RULES_CLASSIC, 1, &game);
  printf("before the deal: %d\n", demine_zini(game));
  demine_step(game, 1, 1);
  printf("zini %d, human %d, 8-way %d\n", demine_zini(game), demine_human_zini(game),
         demine_eight_way_zini(game));

  demine_fewest_clicks(game, 1, &fewest);
  int32_t count = demine_fewest_moves(fewest, kinds, rows, cols, CAP);
  demine_solution(game, layout, sizeof layout);
  demine_load(layout, DEMINE_RULES_CLASSIC, &again);
  printf("%d clicks, exact %d, status %d\n", count, demine_fewest_is_exact(fewest),
         demine_play_moves(again, kinds, rows, cols, (size_t)count));
  demine_fewest_free(fewest);
  demine_free(again);
  demine_free(game);
  return 0;
}
