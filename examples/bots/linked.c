/* A UMI bot that takes its steps from libdemine: cc linked.c -ldemine -o linked */
#include <demine.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    static char line[70000], position[70000]; /* The largest board takes 65,279 bytes. */
    uint32_t mines = 0, row, col;
    demine_player *player;
    if (demine_player_new(DEMINE_LEVEL_FAST, &player) < 0) return 1;
    while (fgets(line, sizeof line, stdin)) {
        char word[16] = "";
        sscanf(line, "%15s", word);
        if (!strcmp(word, "quit")) break;
        if (!strcmp(word, "umi")) puts("id name linked\numiok");
        if (!strcmp(word, "newgame")) sscanf(line, "%*s %*u %*u %u", &mines);
        if (!strcmp(word, "position")) sscanf(line, "%*s %s", position);
        if (!strcmp(word, "go")) {
            int32_t steps = demine_player_steps_in_position(player, position, mines,
                                                            DEMINE_RULES_CLASSIC, &row, &col, 1);
            if (steps > 0) printf("step %u %u\n", row, col);
            else puts("resign");
        }
        fflush(stdout);
    }
    demine_player_free(player);
    return 0;
}
