// The program of docs/guides/read-a-replay-file.md. The files beside it come from JDK 17, run with
// -Xbatch: a replay file of `total`, and `profspec hotspot profile` at each "ready".
import java.util.*;
import java.util.function.*;

public class Shop {
    interface Item { int price(); }
    static class Book implements Item { public int price() { return 12; } }
    static class Pen implements Item { public int price() { return 2; } }
    static class Lamp implements Item { public int price() { return 30; } }

    static int total(List<Item> items, IntUnaryOperator discount) {
        int sum = 0;
        for (int i = 0; i < items.size(); i++) {
            int price = items.get(i).price();
            sum += price > 20 ? discount.applyAsInt(price) : price;
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < 4; i++) items.add(i == 0 ? new Lamp() : new Book());
        IntUnaryOperator discount = price -> price * 9 / 10;
        for (int i = 0; i < 30000; i++) total(items, discount);
        if (args.length > 0) {
            System.out.println("ready"); System.in.read();
            for (int i = 0; i < 4; i++) items.addAll(List.of(new Pen(), new Lamp(), new Lamp()));
            for (int i = 0; i < 30000; i++) total(items, p -> p - 1);
            System.out.println("ready"); System.in.read();
        }
    }
}
