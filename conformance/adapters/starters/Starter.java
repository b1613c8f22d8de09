import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * A reader to copy: it prints the invoke and branch tables of a little-endian KEY feedback file.
 *
 * <p>It is a one-shot command: the file comes on standard input, and its document goes to standard
 * output. It passes the core level. For the standard level, add the checks with {@code require}.
 */
public record Starter(ByteBuffer file) {
    static final int EXIT_REJECTED = 65, PU_HEADER_SIZE = 152, FREQUENCY_SIZE = 8;
    // Where fields lie in the file header.
    static final int VERSION = 16, OFS_PROFILE = 20, OFS_PUS = 24, NUM_PUS = 32;
    static final int OFS_STRINGS = 36, PHASE = 44;
    // Where fields lie in a PU header.
    static final int CHECKSUM = 0, NUM_NODES = 4, ADDRESS = 8, OFS_NAME = 16, OFS_DATA = 20;
    static final int EXEC_COUNT = 128;

    /** A PU header holds the table's offset at {@code field}, and then its number of records. */
    record Table(String name, int field, String... keys) {}

    static final List<Table> TABLES =
            List.of(new Table("invoke", 24, "invoke"), new Table("branch", 32, "taken", "not_taken"));
    static final List<String> TYPES = List.of("error", "uninit", "unknown", "guess", "exact");

    static void require(boolean condition, String message) {
        if (condition) return;
        System.err.println(message);
        System.exit(EXIT_REJECTED);
    }

    /** Offsets are longs, so that a sum of the file's 32-bit ones cannot wrap. */
    ByteBuffer bytes(long at, int size) {
        require(at + size <= file.limit(), "the file ends too soon");
        return file.slice((int) at, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    int i32(long at) {
        return bytes(at, 4).getInt();
    }

    long u32(long at) {
        return Integer.toUnsignedLong(i32(at));
    }

    String frequency(long at) {
        int type = i32(at);
        require(-3 <= type && type <= 1, "O64-FREQ-TYPE: a frequency of no known type");
        float value = bytes(at + 4, 4).getFloat();
        // JSON has no NaN or Infinity, so documents hold them as strings.
        String number = Float.isFinite(value) ? "" + value : "\"" + value + "\"";
        return "{\"type\": \"%s\", \"value\": %s}".formatted(TYPES.get(type + 3), number);
    }

    String table(Table table, long header) {
        long at = u32(OFS_PROFILE) + u32(header + OFS_DATA) + u32(header + table.field);
        var records = new StringJoiner(", ", "[", "]");
        for (long left = u32(header + table.field + 4); left > 0; left--) {
            var record = new StringJoiner(", ", "{", "}");
            for (String key : table.keys) {
                record.add("\"%s\": %s".formatted(key, frequency(at)));
                at += FREQUENCY_SIZE;
            }
            records.add(record.toString());
        }
        return "\"%s\": %s".formatted(table.name, records);
    }

    String unit(long header, boolean isCg) {
        // Any name may be given in hexadecimal, which needs no escapes and no test for UTF-8.
        var hex = new StringBuilder();
        for (long at = u32(OFS_STRINGS) + u32(header + OFS_NAME); bytes(at, 1).get() != 0; at++) {
            hex.append(HexFormat.of().toHexDigits(bytes(at, 1).get()));
        }
        var unit = new StringJoiner(", ", "{", "}");
        var tables = new StringJoiner(", ", "{", "}");
        unit.add("\"name\": {\"hex\": \"%s\"}".formatted(hex));
        unit.add("\"checksum\": " + i32(header + CHECKSUM));
        if (isCg) {
            unit.add("\"instr_exec_count\": " + u32(header + EXEC_COUNT));
        } else {
            unit.add("\"size\": " + i32(header + NUM_NODES));
            unit.add("\"address\": \"0x%x\"".formatted(bytes(header + ADDRESS, 8).getLong()));
            for (Table table : TABLES) tables.add(table(table, header));
        }
        return unit.add("\"tables\": " + tables).toString();
    }

    String document() {
        require(u32(VERSION) == 2, "O64-VERSION: the version is not 2");
        boolean isCg = bytes(0, 16).equals(ByteBuffer.wrap("0123456789abcde\0".getBytes()));
        var units = new StringJoiner(",\n", "[", "]");
        for (long index = 0; index < u32(NUM_PUS); index++) {
            units.add(unit(u32(OFS_PUS) + index * PU_HEADER_SIZE, isCg));
        }
        return """
                {"format": "open64", "variant": "key", "family": "%s", "phase": %s, "units": %s}
                """.formatted(isCg ? "cg" : "whirl", i32(PHASE), units);
    }

    public static void main(String[] arguments) throws IOException {
        System.out.print(new Starter(ByteBuffer.wrap(System.in.readAllBytes())).document());
    }
}
