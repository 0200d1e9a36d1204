import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;

/**
 * Connects a Pentago program that you already have to {@code pentago}. Put this file beside your
 * classes, fill in the three places marked FILL IN, and run:
 *
 * <pre>
 * pentago check Adapter.java
 * </pre>
 *
 * If your classes are in a package, give this file the same {@code package} line.
 */
public final class Adapter {
    private static final int DEFAULT_DEPTH = 2; // for a runner that gives a time or a number of nodes

    // FILL IN 1 of 3: the type in which your program keeps a position, in place of Object.
    private Object position;

    // Leave null any figure that your program does not have.
    private Number score;
    private Number visited;
    private Number expanded; // the nodes whose moves were listed

    private Adapter() {}

    /**
     * Sets {@code position}. The rows are those of the whole board from the top, such as "w.b..w".
     * The side is 'w' or 'b', and is to move.
     */
    private void setUp(String[] rows, char side) {
        // FILL IN 2 of 3, as in:
        //     position = new Board(rows, side);
        throw new UnsupportedOperationException("fill in setUp in Adapter.java");
    }

    /**
     * Looks {@code depth} moves ahead, with alpha-beta if {@code prune} is true and else with
     * minimax. Sets the three figures, and returns the move, such as "3/8 1R".
     */
    private String search(int depth, boolean prune) {
        // FILL IN 3 of 3, as in:
        //     AI ai = new AI(depth);
        //     Move move = prune ? ai.alphaBeta(position) : ai.minimax(position);
        //     score = move.score;
        //     visited = ai.visited;
        //     expanded = ai.expanded;
        //     return move.toString();
        throw new UnsupportedOperationException("fill in search in Adapter.java");
    }

    private static String figure(String label, Number number) {
        return number == null ? "" : " " + label + " " + number.longValue();
    }

    public static void main(String[] arguments) throws IOException {
        // The runner has standard output to itself, so what your program prints goes aside.
        PrintStream answers = System.out;
        System.setOut(System.err);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        Adapter adapter = new Adapter();
        boolean prune = true;
        for (String line = requests.readLine(); line != null && !line.equals("quit"); line = requests.readLine()) {
            String[] words = line.trim().split("\\s+");
            if (line.equals("ugi")) {
                answers.println("option name Search type combo default alphabeta var alphabeta var minimax");
                answers.println("ugiok");
            } else if (line.equals("isready")) {
                answers.println("readyok");
            } else if (line.startsWith("setoption")) {
                prune = !words[words.length - 1].equalsIgnoreCase("minimax");
            } else if (line.startsWith("position fen")) {
                adapter.setUp(words[2].split("/"), words[3].charAt(0));
            } else if (line.startsWith("go")) {
                int depth = line.startsWith("go depth") ? Integer.parseInt(words[2]) : DEFAULT_DEPTH;
                String move = adapter.search(depth, prune);
                answers.println("info" + figure("score cp", adapter.score) + figure("nodes", adapter.visited)
                        + figure("expanded", adapter.expanded));
                answers.println("bestmove " + move);
            }
            answers.flush();
        }
    }
}
