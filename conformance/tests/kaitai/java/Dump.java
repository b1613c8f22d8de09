import io.kaitai.struct.KaitaiStruct;
import java.util.HexFormat;
import java.util.List;
import java.util.Scanner;

class Dump {
    static final StringBuilder out = new StringBuilder();

    static void dump(String path, Object value) throws Exception {
        if (value instanceof KaitaiStruct) {
            for (var getter : value.getClass().getDeclaredMethods()) {
                if (getter.getParameterCount() > 0 || getter.getName().startsWith("_")) continue;
                dump(path + "." + getter.getName(), getter.invoke(value));
            }
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) dump(path + "." + i, items.get(i));
        } else if (value instanceof byte[] bytes) {
            dump(path, "x" + HexFormat.of().formatHex(bytes));
        } else if (value instanceof Enum) {
            dump(path, value.getClass().getMethod("id").invoke(value));
        } else if (value instanceof Float number) {
            dump(path, number.doubleValue());
        } else if (value != null) {
            out.append(path + " " + value + "\n");
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (var words = new Scanner(System.in); words.hasNext(); out.append("\n")) {
            var fromFile = Class.forName(words.next()).getMethod("fromFile", String.class);
            dump("", fromFile.invoke(null, words.next()));
        }
        System.out.print(out);
    }
}
