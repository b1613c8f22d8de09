static volatile char bytes[8192];

long from_library(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += bytes[i * 67 % 8192]++;
    return sum;
}
