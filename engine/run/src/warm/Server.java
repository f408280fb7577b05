import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.jar.JarFile;

/**
 * Loads a program's classes anew for each run, so that no static field outlives one. It gets the
 * words that name the classes to `java`. warm.rs has the protocol.
 */
final class Server extends ClassLoader {
    /** The length of each kind of constant in a class file, by its tag. */
    private static final int[] CONSTANT_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final URLClassLoader files;

    private Server(URLClassLoader files) {
        super(files.getParent());
        this.files = files;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Hooks.class.getName())) {
            return Hooks.class;
        }
        URL file = files.findResource(name.replace('.', '/') + ".class");
        // Kotlin's library and the driver lie among the program's classes, and are loaded once.
        if (file == null || name.startsWith("kotlin.") || name.startsWith("crosscheck.")) {
            return files.loadClass(name);
        }
        try {
            URLConnection source = file.openConnection();
            try (DataInputStream stream = new DataInputStream(source.getInputStream())) {
                byte[] bytes = withHooks(read(stream, source.getContentLength()));
                return defineClass(name, bytes, 0, bytes.length);
            }
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }

    /** What stands for the members of the library that would end the server, or reach its own streams. */
    public static final class Hooks {
        private static final List<String> MEMBERS = Arrays.asList(
                "java/lang/System.exit", "java/lang/IO.readln",
                "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");

        public static FileDescriptor in;
        public static FileDescriptor out;
        public static FileDescriptor err;
        private static BufferedReader lines;
        private static volatile byte[] reply;

        private Hooks() {}

        /** Nothing that the program prints from here on counts. */
        public static void exit(int status) {
            end(status & 255);
            throw new Error("exit");
        }

        public static String readln() throws IOException {
            if (lines == null) {
                lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
            }
            return lines.readLine();
        }

        public static String readln(String prompt) throws IOException {
            System.out.print(prompt);
            return readln();
        }

        private static synchronized void end(int status) {
            if (reply == null) {
                System.out.flush();
                System.err.flush();
                ByteBuffer numbers = ByteBuffer.allocate(12).order(ByteOrder.nativeOrder()).putInt(status);
                numbers.putInt((int) new File(".stdout").length()).putInt((int) new File(".stderr").length());
                reply = numbers.array();
            }
        }
    }

    /**
     * The class file with each use of such a member pointing at the hooks, which become its last
     * constant. The layout is that of chapter 4 of the Java Virtual Machine Specification.
     */
    private static byte[] withHooks(byte[] file) throws IOException {
        final int text = 1, type = 7, field = 9, method = 10;
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int constant = 1; constant < count; constant++) {
            int tag = file[end];
            starts[constant] = end + 1;
            end += 1 + (tag == text ? 2 + bytes.getChar(end + 1) : CONSTANT_BYTES[tag]);
            // A long or a double takes two places.
            constant += CONSTANT_BYTES[tag] / 8;
        }
        IntFunction<String> nameAt = place -> {
            int start = starts[bytes.getChar(starts[bytes.getChar(place)])];
            return new String(file, start + 2, bytes.getChar(start), StandardCharsets.UTF_8);
        };
        for (int start : starts) {
            boolean isMember = start > 0 && (file[start - 1] == field || file[start - 1] == method);
            if (isMember && Hooks.MEMBERS.contains(nameAt.apply(start) + "." + nameAt.apply(start + 2))) {
                bytes.putChar(start, (char) (count + 1));
            }
        }
        bytes.putChar(8, (char) (count + 2));

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(file, 0, end);
        writer.writeByte(text);
        writer.writeUTF(Hooks.class.getName());
        writer.writeByte(type);
        writer.writeChar(count);
        writer.write(file, end, file.length - end);
        return result.toByteArray();
    }

    /** Returns the reply, with the status with which a process of its own would end. */
    private byte[] run(String mainClass, String[] arguments) throws Exception {
        try (FileInputStream in = new FileInputStream("input.txt");
                FileOutputStream out = new FileOutputStream(".stdout");
                FileOutputStream err = new FileOutputStream(".stderr")) {
            System.setIn(new BufferedInputStream(in));
            System.setOut(printer(out));
            System.setErr(printer(err));
            Hooks.in = in.getFD();
            Hooks.out = out.getFD();
            Hooks.err = err.getFD();
            Hooks.lines = null;
            Hooks.reply = null;
            int status = 0;
            try {
                callMain(loadClass(mainClass), arguments);
            } catch (InvocationTargetException | Error error) {
                System.err.println("Exception in thread \"main\" " + error.getCause());
                status = 1;
            }
            awaitOtherThreads();
            Hooks.end(status);
            return Hooks.reply;
        }
    }

    /** Since Java 25, `main` needs no arguments and no `static`. */
    static void callMain(Class<?> owner, String[] arguments) throws Exception {
        Method main;
        try {
            main = owner.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            main = owner.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
    }

    private static PrintStream printer(FileOutputStream file) throws IOException {
        return new PrintStream(new BufferedOutputStream(file), false, "UTF-8");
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

    static String mainClass(String[] words) throws IOException {
        if (!words[0].equals("-jar")) {
            return words[2];
        }
        try (JarFile jar = new JarFile(words[1])) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    static URLClassLoader classes(String[] words) throws IOException {
        URL[] path = {new File(words[1]).toURI().toURL()};
        return new URLClassLoader(path, getSystemClassLoader().getParent());
    }

    public static void main(String[] words) throws Exception {
        String mainClass = mainClass(words);
        URLClassLoader files = classes(words);
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        while (true) {
            int length = ByteBuffer.wrap(read(requests, 4)).order(ByteOrder.nativeOrder()).getInt();
            String[] arguments = new String(read(requests, length), "UTF-8").split("\0", -1);
            replies.write(new Server(files).run(mainClass, Arrays.copyOf(arguments, arguments.length - 1)));
            replies.flush();
        }
    }
}
