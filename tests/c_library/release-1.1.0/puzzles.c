/* Grades and deals puzzles as release 1.1.0 does. No dealt layout is printed, as those may change. */
#include <demine.h>
#include <stdio.h>

/* A header that declares one of these in another way conflicts with it. */
int32_t demine_difficulty(const char *, uint32_t, uint32_t);
int32_t demine_generate_puzzle(uint32_t, uint32_t, uint32_t, uint32_t, uint64_t, uint32_t, uint32_t,
                               char *, size_t);

int main(void) {
  const uint32_t grades[] = {DEMINE_DIFFICULTY_SINGLE, DEMINE_DIFFICULTY_PAIR,
                             DEMINE_DIFFICULTY_CHAIN, DEMINE_DIFFICULTY_TOTAL,
                             DEMINE_DIFFICULTY_GUESS};
  char layout[9 * 10 + 1];
  for (size_t index = 0; index < sizeof grades / sizeof *grades; index++) {
    int32_t length = demine_generate_puzzle(9, 9, 10, grades[index], 7, 2, 3, layout, sizeof layout);
    printf("asked for %u: length %d, graded %d\n", grades[index], length,
           demine_difficulty(layout, 2, 3));
  }
  printf("..x: %d\n", demine_difficulty("..x", 1, 1));
  printf("..x..: %d\n", demine_difficulty("..x..", 1, 1));
  printf("..x/...: %d\n", demine_difficulty("..x/...", 1, 1));
  printf("no layout: %d\n", demine_difficulty(NULL, 1, 1));
  printf("start off the board: %d\n", demine_difficulty("..x", 2, 1));
  printf("no such grade: %d\n", demine_generate_puzzle(9, 9, 10, 99, 7, 2, 3, NULL, 0));
  printf("too many mines: %d\n", demine_generate_puzzle(9, 9, 73, grades[0], 7, 2, 3, NULL, 0));
  printf("no such layout: %d\n", demine_generate_puzzle(1, 5, 1, grades[1], 7, 1, 1, NULL, 0));
}
