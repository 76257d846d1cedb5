// The least that a run can cost: starts a program on each input, and waits for it.
//
//   spawn PROGRAM INPUT...
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

int main(int argc, char** argv) {
  char* command[] = {argv[1], nullptr};
  for (int input = 2; input < argc; ++input) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, argv[input], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status;
    if (posix_spawn(&child, argv[1], &files, nullptr, command, command + 1)) return 1;
    if (waitpid(child, &status, 0) < 0 || status != 0) return 1;
    posix_spawn_file_actions_destroy(&files);
  }
}
