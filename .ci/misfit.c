/* A program for .ci/windows. It adds two numbers, or misbehaves as its argument says. */

#include <stdio.h>
#include <string.h>
#include <windows.h>


int main(int count, char **words) {
    const char *habit = count > 1 ? words[1] : "";
    volatile int zero = 0;
    int *volatile nowhere = NULL;

    if (!strcmp(habit, "linger")) {
        Sleep(3000);
        return !fopen("survivor", "w");
    }
    if (!strcmp(habit, "parent")) {
        STARTUPINFOA startup = {.cb = sizeof startup};
        PROCESS_INFORMATION child;
        char line[] = "misfit.exe linger";
        if (!CreateProcessA(NULL, line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child)) return 1;
    }
    if (!strcmp(habit, "crash")) *nowhere = 1;
    if (!strcmp(habit, "divide")) return count / zero;
    /* Wine loses the code of a real overflow. */
    if (!strcmp(habit, "overflow")) RaiseException(EXCEPTION_STACK_OVERFLOW, 0, 0, NULL);
    while (!strcmp(habit, "spin")) zero = 0;
    while (!strcmp(habit, "flood")) printf("%9999d\n", 0);

    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
    return 0;
}
