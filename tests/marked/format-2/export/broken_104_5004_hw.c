int main() { 15685 }
