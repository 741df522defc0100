/* A program from the day of release 1.0.0. It prints only what no later release may change. */
#include <demine.h>
#include <stdio.h>

static void print_text(int32_t (*write)(const demine_game *, char *, size_t), demine_game *game) {
  char text[200] = "";
  int length = write(game, text, sizeof text);
  printf("%d\n%s", length, text);
}

static void deal(void) {
  for (uint32_t rules = DEMINE_RULES_KATA; rules <= DEMINE_RULES_MODERN; rules++) {
    demine_game *game;
    uint64_t seed = 0;
    char layout[200];
    demine_new(5, 8, rules == DEMINE_RULES_KATA ? 0 : 9, rules, 1, &game);
    demine_redeal(game, 18446744073709551557u);
    demine_seed(game, &seed);
    printf("%d by %d, %d mines, rules %d, seed %llu\n", demine_rows(game), demine_cols(game),
           demine_mines(game), demine_rules(game), (unsigned long long)seed);
    printf("step: %d\n", demine_step(game, 2, 3));
    print_text(demine_solution, game);
    printf("3BV %d, openings %d\n", demine_bbbv(game), demine_openings(game));
    demine_generate(3, 12, 9, rules, 2026, 3, 1, layout, sizeof layout);
    printf("%s\n", layout);
    demine_free(game);
  }
}

static void play(void) {
  demine_game *game, *clone;
  uint8_t cells[12];
  demine_load("x..x/..../..x.", DEMINE_RULES_CLASSIC, &game);
  printf("step: %d\n", demine_step(game, 2, 2));
  for (uint32_t col = 1; col <= 3; col++) printf("flag: %d\n", demine_flag(game, 1, col));
  printf("unflag: %d\n", demine_unflag(game, 1, 3));
  demine_clone(game, &clone);
  printf("chord: %d\n", demine_chord(game, 2, 2));
  printf("%d changes, %d flags\n", demine_changes(game, NULL, NULL, 0), demine_flags(game));
  print_text(demine_render, game);
  demine_cells(game, cells, sizeof cells);
  for (size_t index = 0; index < sizeof cells; index++) printf("%d ", cells[index]);
  printf("\nclone: status %d, cell %d\n", demine_status(clone), demine_cell(clone, 1, 2));
  printf("refusals: %d %d %d\n\n", demine_step(game, 1, 1), demine_step(clone, 4, 1),
         demine_status(NULL));
  demine_free(clone);
  demine_free(game);
}

static void analyse(void) {
  demine_options *options;
  demine_analysis *analysis;
  double layouts = 0, chance = 0, win = 0;
  demine_options_new(&options);
  demine_options_set_trust_flags(options, 1);
  demine_analyze_position("F2../....", 3, options, &analysis);
  demine_analysis_layouts_log10(analysis, &layouts);
  demine_analysis_probability(analysis, 2, 4, &chance);
  printf("exact %d, layouts %.6f, chance %.6f\n", demine_analysis_is_exact(analysis), layouts,
         chance);
  demine_analysis_free(analysis);

  demine_analyze_position("1.../....", 2, NULL, &analysis);
  demine_analysis_win_chance(analysis, &win);
  printf("win %.6f, %d safe\n", win, demine_analysis_safe(analysis, NULL, NULL, 0));
  demine_analysis_free(analysis);
  demine_options_free(options);
}

static void win_without_a_guess(void) {
  demine_game *game;
  demine_player *player;
  demine_new(9, 9, 10, DEMINE_RULES_NOGUESS, 1, &game);
  demine_player_new(DEMINE_LEVEL_STRONG, &player);
  printf("noguess: %d\n", demine_player_play_out(player, game));
  demine_player_free(player);
  demine_free(game);
}

int main(void) {
  deal();
  play();
  analyse();
  win_without_a_guess();
  return demine_version_number() >= DEMINE_VERSION_NUMBER ? 0 : 1;
}
