import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Scanner;

/** Runs copies of a Java program, one after another. `bundle.rs` has the protocol. */
public class DragonHost {
  static final int MOST_BYTES = 1 << 16;
  /** Less than a program gets by itself, so that endless recursion fails before its time is up and ends no host. */
  static final long STACK_BYTES = 16 << 20;
  static final int TIMED_OUT = 124;
  static final PrintStream REPLIES = System.out;
  static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

  public static void main(String[] arguments) throws InterruptedException {
    Scanner fields = new Scanner(System.in, "UTF-8").useDelimiter("\0");
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    // A copy that calls System.exit ends the host too, but has had its turn.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      replyWithOutput();
      Runtime.getRuntime().halt(0);
    }));
    while (fields.hasNext()) {
      String entry = fields.next();
      long nanoseconds = Long.parseLong(fields.next()) * 1_000_000;
      System.setIn(new ByteArrayInputStream(fields.next().getBytes(StandardCharsets.UTF_8)));
      System.setOut(new PrintStream(PRINTED));
      PRINTED.reset();
      Thread job = new Thread(null, () -> run(entry), "main", STACK_BYTES);
      for (job.start(); job.isAlive(); job.join(5)) {
        if (clock.getThreadCpuTime(job.getId()) > nanoseconds) Runtime.getRuntime().halt(TIMED_OUT);
      }
    }
    Runtime.getRuntime().halt(0);
  }

  /** A loader of its own gives each run fresh static fields. */
  static void run(String entry) {
    URL[] folder = {DragonHost.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(folder, ClassLoader.getSystemClassLoader().getParent())) {
      Method main = loader.loadClass(entry).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
      replyWithOutput();
    } catch (Throwable thrown) {
      REPLIES.print("!\n");
    }
  }

  static void replyWithOutput() {
    byte[] start = Arrays.copyOf(PRINTED.toByteArray(), Math.min(PRINTED.size(), MOST_BYTES));
    REPLIES.print("=".concat(Base64.getEncoder().encodeToString(start)).concat("\n"));
  }
}
