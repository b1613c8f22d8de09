import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;

/** A JVM to read. It does what its arguments name, prints "ready", and ends with its input. */
public class Host {
    static volatile int sink;

    public static void main(String[] tasks) throws Exception {
        for (String task : tasks) {
            switch (task) {
                case "shapes": shapes(); break;
                case "javac": javac(); break;
                case "churn": churn(); break;
                case "Late": Class.forName(task).getMethod("main", String[].class).invoke(null, (Object) tasks); break;
                default: ((Runnable) Class.forName(task).getConstructor().newInstance()).run();
            }
        }
        System.out.println("ready");
        System.in.read();
    }

    static void shapes() {
        Object[] things = {"a", 1, 2L, new int[0], new ArrayList<String>()};
        for (int i = 0; i < 3000; i++) sink += gr\u00f6\ud835\udc65(things[i % things.length], 7);
    }

    static int gr\u00f6\ud835\udc65(Object thing, int rounds) {
        int sum = thing.hashCode();
        for (int i = 0; i < rounds; i++) sum += i;
        java.util.function.IntSupplier late = () -> rounds;
        return sum + late.getAsInt();
    }

    static void javac() throws IOException {
        for (int i = 0; i < Integer.getInteger("rounds", 1); i++) {
            String out = Files.createDirectories(Paths.get("out")).toString();
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", out, "Host.java");
        }
    }

    /** Loads classes, has them profiled and unloads them, without end. */
    static void churn() throws IOException {
        byte[] template = Files.readAllBytes(Paths.get("Host$Guest0000.class"));
        String text = new String(template, "ISO-8859-1");
        Thread thread = new Thread(() -> {
            try {
                Runnable[] alive = new Runnable[150];
                for (int i = 0; ; i++) {
                    String renamed = text.replace("Guest0000", "Guest" + (1000 + i % 9000));
                    Class<?> guest = new Loader().define(renamed.getBytes("ISO-8859-1"));
                    alive[i % 150] = (Runnable) guest.getConstructor().newInstance();
                    for (int j = 0; j < 600; j++) alive[i % 150].run();
                    if (i % 40 == 0) System.gc();
                    Thread.sleep(3);
                }
            } catch (Exception error) {
                error.printStackTrace();
                System.exit(1);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] data) { return defineClass(null, data, 0, data.length); }
    }

    /** Each copy calls only itself, so a receiver with any other name was misread. */
    public static class Guest0000 implements Runnable {
        public void run() { ((Object) this).hashCode(); }
        public int hashCode() { return 1; }
    }
}
