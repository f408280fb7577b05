package crosscheck;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Calls a function as its site would. drivers.rs has the protocol. A warm server loads this once. */
public final class Driver {
    private static final int MOST_NODES = 2_000_000;

    private final StringBuilder output = new StringBuilder();
    private String line;
    private int at;

    private Driver() {}

    /** `first` is the method or the constructor, and `count` is how many arguments it has. */
    public static void run(Class<?> owner, String first, int count, String answer, int place) throws Throwable {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Driver driver = new Driver();
        try {
            List<Object> lines = driver.lines();
            if (answer.equals("of each call")) {
                driver.callEach(owner, (List<?>) lines.get(0), (List<?>) lines.get(1));
            } else {
                driver.callOnce(owner, find(owner.getDeclaredMethods(), first, count), lines, answer, place);
            }
        } catch (InvocationTargetException error) {
            throw withOwnFrames(error.getCause());
        } finally {
            System.setOut(answers);
        }
        answers.println(driver.output);
    }

    private void callOnce(Class<?> owner, Method method, List<?> values, String answer, int place) throws Exception {
        Object[] given = arguments(method, values);
        Object returned = method.invoke(find(owner.getDeclaredConstructors(), null, 0).newInstance(), given);
        List<?> changed = answer.equals("counted") ? items(given[place]) : null;
        if (answer.equals("in place")) {
            write(given[place], hasNodes(method.getGenericParameterTypes()[place]));
        } else if (changed != null && (Integer) returned >= 0 && (Integer) returned <= changed.size()) {
            write(changed.subList(0, (Integer) returned), false);
        } else {
            write(returned, hasNodes(method.getGenericReturnType()));
        }
    }

    private void callEach(Class<?> owner, List<?> names, List<?> values) throws Exception {
        List<?> first = (List<?>) values.get(0);
        Constructor<?> constructor = find(owner.getDeclaredConstructors(), null, first.size());
        Object instance = constructor.newInstance(arguments(constructor, first));
        Map<Object, Method> methods = new HashMap<>();
        output.append("[null");
        for (int call = 1; call < names.size(); call++) {
            List<?> own = (List<?>) values.get(call);
            if (!methods.containsKey(names.get(call))) {
                methods.put(names.get(call), find(owner.getDeclaredMethods(), (String) names.get(call), own.size()));
            }
            Method method = methods.get(names.get(call));
            output.append(',');
            write(method.invoke(instance, arguments(method, own)), hasNodes(method.getGenericReturnType()));
        }
        output.append(']');
    }

    /** A constructor has no `name`. Of several, a public one is meant. */
    private static <T extends Executable> T find(T[] all, String name, int count) throws NoSuchMethodException {
        T found = null;
        for (T one : all) {
            boolean fits = (name == null || one.getName().equals(name)) && one.getParameterCount() == count;
            if (fits && !one.isSynthetic() && (found == null || Modifier.isPublic(one.getModifiers()))) {
                found = one;
            }
        }
        if (found == null) {
            throw new NoSuchMethodException((name == null ? "a constructor" : name) + " with " + count + " arguments");
        }
        found.setAccessible(true);
        return found;
    }

    private static Throwable withOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int own = 0;
        while (own < frames.length && !frames[own].getClassName().contains(".reflect.")) {
            own++;
        }
        error.setStackTrace(Arrays.copyOf(frames, own));
        return error;
    }

    private List<Object> lines() throws Exception {
        List<Object> values = new ArrayList<>();
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        while ((line = reader.readLine()) != null) {
            at = 0;
            values.add(parse());
        }
        return values;
    }

    /** A list, null, or else the value's text. */
    private Object parse() {
        while (line.charAt(at) == ' ' || line.charAt(at) == ',') {
            at++;
        }
        int start = at++;
        if (line.charAt(start) == '[') {
            List<Object> items = new ArrayList<>();
            while (line.charAt(at) != ']') {
                items.add(parse());
            }
            at++;
            return items;
        }
        if (line.charAt(start) == '"') {
            StringBuilder text = new StringBuilder();
            for (char letter; (letter = line.charAt(at++)) != '"'; ) {
                char escaped = letter == '\\' ? line.charAt(at++) : 0;
                text.append(escaped == 0 ? letter : escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped);
            }
            return text.toString();
        }
        while (at < line.length() && line.charAt(at) != ',' && line.charAt(at) != ']') {
            at++;
        }
        return line.charAt(start) == 'n' ? null : line.substring(start, at);
    }

    private static Object[] arguments(Executable method, List<?> values) throws Exception {
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        try {
            for (int place = 0; place < types.length; place++) {
                arguments[place] = convert(values.get(place), types[place]);
            }
        } catch (RuntimeException | NoSuchFieldException misfit) {
            throw new IllegalArgumentException("the input does not fit the types of the function's parameters");
        }
        return arguments;
    }

    private static Object convert(Object value, Type type) throws Exception {
        if (type instanceof ParameterizedType) {
            List<Object> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                items.add(convert(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            }
            return items;
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isArray()) {
            List<?> items = (List<?>) value;
            Object array = Array.newInstance(kind.getComponentType(), items.size());
            for (int place = 0; place < items.size(); place++) {
                Array.set(array, place, convert(items.get(place), kind.getComponentType()));
            }
            return array;
        }
        if (value instanceof List) {
            return linked((List<?>) value, kind);
        }
        String text = (String) value;
        if (kind == int.class || kind == Integer.class) return Integer.valueOf(text);
        if (kind == long.class || kind == Long.class) return Long.valueOf(text);
        if (kind == short.class || kind == Short.class) return Short.valueOf(text);
        if (kind == double.class || kind == Double.class) return Double.valueOf(text);
        if (kind == float.class || kind == Float.class) return Float.valueOf(text);
        if (kind == boolean.class || kind == Boolean.class) return Boolean.valueOf(text);
        if (kind == char.class || kind == Character.class) return text.charAt(0);
        return kind.cast(text);
    }

    /** The value of a node, and then its links. */
    private static Field[] fields(Class<?> node) throws Exception {
        String[] names = node.getSimpleName().equals("TreeNode") ? new String[] {"val", "left", "right"} : new String[] {"val", "next"};
        Field[] fields = new Field[names.length];
        for (int place = 0; place < names.length; place++) {
            fields[place] = node.getDeclaredField(names[place]);
            fields[place].setAccessible(true);
        }
        return fields;
    }

    /** A linked list is a tree by levels, in which a node has one child. */
    private static Object linked(List<?> values, Class<?> kind) throws Exception {
        Field[] fields = fields(kind);
        Constructor<?> constructor = find(kind.getDeclaredConstructors(), null, 1);
        List<Object> nodes = new ArrayList<>();
        for (Object value : values) {
            nodes.add(value == null ? null : constructor.newInstance(convert(value, fields[0].getType())));
        }
        Iterator<Object> children = nodes.iterator();
        Object root = children.hasNext() ? children.next() : null;
        for (Object parent : nodes) {
            for (int link = 1; parent != null && link < fields.length && children.hasNext(); link++) {
                fields[link].set(parent, children.next());
            }
        }
        return root;
    }

    private static List<Object> byLevels(Object root) throws Exception {
        Field[] fields = fields(root.getClass());
        List<Object> nodes = new ArrayList<>(Collections.singleton(root));
        for (int place = 0; place < nodes.size(); place++) {
            Object node = nodes.get(place);
            for (int link = 1; node != null && link < fields.length; link++) {
                nodes.add(fields[link].get(node));
            }
            nodes.set(place, node == null ? null : fields[0].get(node));
            if (nodes.size() > MOST_NODES) {
                throw new IllegalStateException("the nodes in the answer have a cycle");
            }
        }
        while (nodes.get(nodes.size() - 1) == null) {
            nodes.remove(nodes.size() - 1);
        }
        return nodes;
    }

    private static boolean hasNodes(Type type) {
        return type.getTypeName().contains("Node");
    }

    private static List<?> items(Object list) {
        List<Object> items = new ArrayList<>();
        if (list instanceof Iterable) {
            ((Iterable<?>) list).forEach(items::add);
        }
        for (int place = 0; list.getClass().isArray() && place < Array.getLength(list); place++) {
            items.add(Array.get(list, place));
        }
        return items;
    }

    private void write(Object value, boolean hasNodes) throws Exception {
        if (value == null) {
            output.append(hasNodes ? "[]" : "null");
        } else if (value instanceof String || value instanceof Character) {
            output.append('"');
            for (char letter : value.toString().toCharArray()) {
                boolean isPlain = letter >= ' ' && letter != '"' && letter != '\\';
                output.append(isPlain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
            }
            output.append('"');
        } else if (value instanceof Number || value instanceof Boolean) {
            output.append(value);
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            String comma = "";
            output.append('[');
            for (Object item : items(value)) {
                output.append(comma);
                write(item, hasNodes);
                comma = ",";
            }
            output.append(']');
        } else {
            write(byLevels(value), false);
        }
    }
}
