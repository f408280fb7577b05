#include <stdio.h>
int main(int count, char **files) {
    int got = 0, wanted;
    fscanf(fopen(files[2], "r"), "%d", &got), fscanf(fopen(files[3], "r"), "%d", &wanted);
    return got != wanted && got != -wanted;
}
