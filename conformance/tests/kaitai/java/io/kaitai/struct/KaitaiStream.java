package io.kaitai.struct;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Stands in for Kaitai's Java runtime, with only what the schemas' output calls. */
public class KaitaiStream {
    private final ByteBuffer data;

    KaitaiStream(byte[] bytes) { data = ByteBuffer.wrap(bytes); }

    private ByteBuffer be() { return data.order(ByteOrder.BIG_ENDIAN); }
    private ByteBuffer le() { return data.order(ByteOrder.LITTLE_ENDIAN); }

    public boolean isEof() { return !data.hasRemaining(); }
    public int pos() { return data.position(); }
    public long size() { return data.limit(); }
    public void seek(long position) { data.position(Math.toIntExact(position)); }
    public KaitaiStream substream(long size) { return new KaitaiStream(readBytes(size)); }

    public int readU1() { return Byte.toUnsignedInt(data.get()); }
    public int readU2be() { return be().getChar(); }
    public int readU2le() { return le().getChar(); }
    public long readU4be() { return Integer.toUnsignedLong(readS4be()); }
    public long readU4le() { return Integer.toUnsignedLong(readS4le()); }
    public long readU8be() { return readS8be(); }
    public long readU8le() { return readS8le(); }
    public int readS4be() { return be().getInt(); }
    public int readS4le() { return le().getInt(); }
    public long readS8be() { return be().getLong(); }
    public long readS8le() { return le().getLong(); }
    public float readF4be() { return be().getFloat(); }
    public float readF4le() { return le().getFloat(); }

    public byte[] readBytes(long size) {
        byte[] bytes = new byte[Math.toIntExact(size)];
        data.get(bytes);
        return bytes;
    }

    public byte[] readBytesFull() { return readBytes(data.remaining()); }

    public byte[] readBytesTerm(byte term, boolean include, boolean consume, boolean eosError) {
        int size = 0;
        while (data.get(pos() + size) != term) size++;
        byte[] bytes = readBytes(size);
        data.get();
        return bytes;
    }

    public static int mod(int a, int b) { return Math.floorMod(a, b); }

    public static class UndecidedEndiannessError extends RuntimeException {}

    public static class ValidationNotEqualError extends RuntimeException {
        public ValidationNotEqualError(Object expected, Object actual, KaitaiStream io, String path) { super(path); }
    }

    public static class ValidationLessThanError extends RuntimeException {
        public ValidationLessThanError(Object min, Object actual, KaitaiStream io, String path) { super(path); }
    }

    public static class ValidationGreaterThanError extends RuntimeException {
        public ValidationGreaterThanError(Object max, Object actual, KaitaiStream io, String path) { super(path); }
    }

    public static class ValidationNotInEnumError extends RuntimeException {
        public ValidationNotInEnumError(Object actual, KaitaiStream io, String path) { super(path); }
    }
}
