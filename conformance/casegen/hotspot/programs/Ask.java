import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Points JVMCI's MethodData reader at bytes that no profiler wrote.
 *
 *  A line of stdin is CELLS, and the line of stdout is the JSON list of records. Or it is
 *  CELLS|SLOTS|BCIS|MATURE, with the cells of the trap slots, decimal bcis, and true or false; the
 *  answer is then {"records": [...], "byBci": [...]}. Where JVMCI throws, it is {"error": "..."}.
 *
 *  A cell is hexadecimal with 0x, @java/lang/String for the pointer of a loadable class, or
 *  %java/lang/Object:hashCode:()I for that of a method. Records must be whole, or the JVM may abort. */
public class Ask extends Capture {
    static String[] words(String text) { return text.trim().isEmpty() ? new String[0] : text.trim().split(" "); }
    static long klass(String name) throws Exception { return klassOf(Class.forName(name.replace('/', '.'))); }
    static long cell(String word) throws Exception {
        if (word.startsWith("@")) return klass(word.substring(1));
        if (!word.startsWith("%")) return Long.parseUnsignedLong(word.substring(2), 16);
        String[] parts = word.substring(1).split(":");
        return methodsOf(klass(parts[0])).get(parts[1] + " " + parts[2]);
    }
    static void set(Object o, String name, Object value) throws Exception {
        Field f = o.getClass().getDeclaredField(name);
        f.setAccessible(true);
        f.set(o, value);
    }
    static Object byBci(Object md, int bci, boolean isMature) throws Exception {
        // Its constructor would ask the compilation policy about a method that this data does not have.
        Class<?> kind = Class.forName("jdk.vm.ci.hotspot.HotSpotProfilingInfo");
        Object info = U.allocateInstance(kind.isInterface() ? Class.forName(kind.getName() + "Impl") : kind);
        set(info, "methodData", md);
        set(info, "isMature", isMature);
        set(info, "hintBCI", -1);
        Map<String, Object> r = map();
        for (String n : "getExecutionCount getBranchTakenProbability getSwitchProbabilities getExceptionSeen getNullSeen".split(" ")) r.put(n, call(info, n, bci));
        r.put("getTypeProfile", profile(call(info, "getTypeProfile", bci), true));
        r.put("getMethodProfile", profile(call(info, "getMethodProfile", bci), false));
        return r;
    }

    public static void main(String[] args) throws Exception {
        init();
        Object method = resolved(Ask.class.getMethod("main", String[].class));
        Constructor<?> make = Class.forName("jdk.vm.ci.hotspot.HotSpotMethodData").getDeclaredConstructors()[0];
        make.setAccessible(true);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = in.readLine()) != null; ) {
            String[] parts = line.split("\\|", -1);
            boolean isByBci = parts.length > 1;
            String[] cells = words(isByBci ? parts[0].trim() + " " + parts[1].trim() : line);
            long data = off("MethodData::_data[0]"), size = data + 8L * cells.length, mdo = U.allocateMemory(size + 8);
            U.setMemory(mdo, size + 8, (byte) 0);
            U.putInt(mdo + off("MethodData::_size"), (int) size);
            U.putInt(mdo + off("MethodData::_data_size"), 8 * words(parts[0]).length);
            U.putInt(mdo + off("MethodData::_parameters_type_data_di"), -2);
            for (int i = 0; i < cells.length; i++) U.putLong(mdo + data + 8L * i, cell(cells[i]));
            try {
                Object md = make.newInstance(mdo, method), records = records(md);
                List<Object> answers = new ArrayList<>();
                if (isByBci) for (String bci : words(parts[2])) answers.add(byBci(md, Integer.parseInt(bci), Boolean.parseBoolean(parts[3].trim())));
                System.out.println(json(isByBci ? map("records", records, "byBci", answers) : records));
            } catch (InvocationTargetException e) { System.out.println(json(map("error", e.getCause().toString()))); }
            U.freeMemory(mdo);
        }
    }
}
