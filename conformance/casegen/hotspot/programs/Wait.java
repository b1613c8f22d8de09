/** Runs workload classes, then waits for a line of input, so that `jhsdb` can attach. */
public class Wait {
    public static void main(String[] a) throws Exception {
        Run.main(a);
        System.out.println("READY");
        System.in.read();
    }
}
