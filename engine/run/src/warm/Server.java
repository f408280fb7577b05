import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.jar.JarFile;

/**
 * Loads a program's classes anew for each run, so that no static field outlives one. It gets the
 * words that name the classes to `java`. warm.rs has the protocol.
 */
final class Server extends ClassLoader {
    private final URLClassLoader files;

    private Server(URLClassLoader files) {
        super(files.getParent());
        this.files = files;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL file = files.findResource(name.replace('.', '/') + ".class");
        // Kotlin's library lies among the program's classes, and is loaded once.
        if (file == null || name.startsWith("kotlin.")) {
            return files.loadClass(name);
        }
        try {
            URLConnection source = file.openConnection();
            try (DataInputStream stream = new DataInputStream(source.getInputStream())) {
                byte[] bytes = read(stream, source.getContentLength());
                return defineClass(name, bytes, 0, bytes.length);
            }
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }

    /** Returns the status with which a process of its own would end. */
    private int run(String mainClass, String[] arguments) throws Exception {
        Method main = loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        try (InputStream in = new BufferedInputStream(new FileInputStream("input.txt"));
                PrintStream out = output(".stdout");
                PrintStream err = output(".stderr")) {
            System.setIn(in);
            System.setOut(out);
            System.setErr(err);
            try {
                main.invoke(null, (Object) arguments);
                return 0;
            } catch (InvocationTargetException | LinkageError error) {
                err.println("Exception in thread \"main\" " + error.getCause());
                return 1;
            } finally {
                awaitOtherThreads();
            }
        }
    }

    private static PrintStream output(String name) throws IOException {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(name)), false, "UTF-8");
    }

    private static void awaitOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
                awaitOtherThreads();
                return;
            }
        }
    }

    private static byte[] read(DataInputStream stream, int length) throws IOException {
        byte[] bytes = new byte[length];
        stream.readFully(bytes);
        return bytes;
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    public static void main(String[] words) throws Exception {
        String mainClass = words[0].equals("-jar") ? mainClassOf(words[1]) : words[2];
        URL[] path = {new File(words[1]).toURI().toURL()};
        URLClassLoader files = new URLClassLoader(path, getSystemClassLoader().getParent());
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        while (true) {
            int length = ByteBuffer.wrap(read(requests, 4)).order(ByteOrder.nativeOrder()).getInt();
            String[] arguments = new String(read(requests, length), "UTF-8").split("\0", -1);
            ByteBuffer reply = ByteBuffer.allocate(12).order(ByteOrder.nativeOrder());
            reply.putInt(new Server(files).run(mainClass, Arrays.copyOf(arguments, arguments.length - 1)));
            reply.putInt((int) new File(".stdout").length()).putInt((int) new File(".stderr").length());
            replies.write(reply.array());
            replies.flush();
        }
    }
}
