// Puts a program behind a bare loopback socket, with no protocol at all.
//
//   socket serve PROGRAM ARGUMENT   prints its port, and runs PROGRAM on each connection
//   socket call PORT                sends stdin, and prints the reply
#include <arpa/inet.h>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <unistd.h>
#include <vector>

static void copy(int from, int to) {
  std::vector<char> buffer(256 << 10);
  for (ssize_t count; (count = read(from, buffer.data(), buffer.size())) > 0;)
    for (ssize_t done = 0, more; done < count; done += more)
      if ((more = write(to, buffer.data() + done, count - done)) < 0) exit(1);
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  int own = socket(AF_INET, SOCK_STREAM, 0);
  if (strcmp(argv[1], "call") == 0) {
    address.sin_port = htons(atoi(argv[2]));
    if (connect(own, generic, size)) return 1;
    std::thread sender([own] { copy(0, own), shutdown(own, SHUT_WR); });
    copy(own, 1);
    sender.join();
    return 0;
  }
  if (bind(own, generic, size) || listen(own, 8) || getsockname(own, generic, &size)) return 1;
  printf("%d\n", ntohs(address.sin_port));
  fflush(stdout);
  signal(SIGCHLD, SIG_IGN);
  for (int peer; (peer = accept(own, nullptr, nullptr)) >= 0; close(peer))
    if (fork() == 0) {
      dup2(peer, 0), dup2(peer, 1);
      return execv(argv[2], argv + 2);
    }
}
