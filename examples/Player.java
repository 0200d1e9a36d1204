import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A small Pentago player that speaks the Universal Game Interface. Check it, and rate it:
 *
 * <pre>
 * pentago check Player.java
 * pentago selfplay --engine "ugi:cmd=java Player.java" --engine random
 * </pre>
 *
 * It looks one ply ahead, whatever depth it is given. Put your own search in {@code choose}, and
 * {@code check} tests that too. To show that it prunes, and for your table of node counts, print a
 * line such as {@code info nodes 6297 expanded 289 score cp -2} before you return the move. Leave
 * the pruning out when {@code prune} is false.
 *
 * <p>With a position and perhaps a depth as its arguments it prints one move, which suits
 * {@code oneshot:}. A board is 36 cells by rows from the top: w, b or a dot.
 */
public final class Player {
    private static final int[] WEIGHTS = {0, 2, 4, 8, 16, 10_000};
    private static final int[] CORNERS = {0, 3, 18, 21};
    private static final List<int[]> LINES = lines();
    private static final int DEFAULT_DEPTH = 2; // for a runner that gives a time or a number of nodes
    private static boolean prune = true;

    private Player() {}

    private record Move(int block, int position, int twisted, boolean right) {
        static Move parse(String text) {
            int block = text.charAt(0) - '1';
            int position = text.charAt(2) - '1';
            boolean twists = text.length() > 5;
            return new Move(block, position, twists ? text.charAt(4) - '1' : 0, twists && text.charAt(5) == 'R');
        }

        @Override
        public String toString() {
            return (block + 1) + "/" + (position + 1) + "-" + (twisted + 1) + (right ? "R" : "L");
        }
    }

    private static List<int[]> lines() {
        List<int[]> lines = new ArrayList<>();
        for (int cell = 0; cell < 36; cell++) {
            for (int[] way : new int[][] {{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
                int lastColumn = cell % 6 + 4 * way[1];
                if (cell / 6 + 4 * way[0] < 6 && lastColumn >= 0 && lastColumn < 6) {
                    int first = cell;
                    int[] line = new int[5];
                    Arrays.setAll(line, step -> first + step * (6 * way[0] + way[1]));
                    lines.add(line);
                }
            }
        }
        return lines;
    }

    private static int cell(int block, int row, int column) {
        return CORNERS[block] + 6 * row + column;
    }

    private static char other(char side) {
        return side == 'w' ? 'b' : 'w';
    }

    private static int count(char[] board, int[] line, char side) {
        int stones = 0;
        for (int cell : line) {
            stones += board[cell] == side ? 1 : 0;
        }
        return stones;
    }

    private static char[] play(char[] board, char side, Move move) {
        char[] placed = board.clone();
        placed[cell(move.block(), move.position() / 3, move.position() % 3)] = side;
        if (LINES.stream().anyMatch(line -> count(placed, line, side) == 5)) {
            return placed; // A placement that wins ends the game before the twist.
        }
        char[] turned = placed.clone();
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                int to = move.right() ? cell(move.twisted(), column, 2 - row) : cell(move.twisted(), 2 - column, row);
                turned[to] = placed[cell(move.twisted(), row, column)];
            }
        }
        return turned;
    }

    private static List<Move> legalMoves(char[] board) {
        List<Move> moves = new ArrayList<>();
        for (int block = 0; block < 4; block++) {
            for (int position = 0; position < 9; position++) {
                for (int twist = 0; twist < 8 && board[cell(block, position / 3, position % 3)] == '.'; twist++) {
                    moves.add(new Move(block, position, twist / 2, twist % 2 == 1));
                }
            }
        }
        return moves;
    }

    private static int worth(char[] board, char side) {
        int total = 0;
        for (int[] line : LINES) {
            total += count(board, line, other(side)) == 0 ? WEIGHTS[count(board, line, side)] : 0;
        }
        return total;
    }

    private static Move choose(char[] board, char side, int depth) {
        Move best = null;
        int bestValue = Integer.MIN_VALUE;
        for (Move move : legalMoves(board)) {
            char[] after = play(board, side, move);
            int value = worth(after, side) - worth(after, other(side));
            if (value > bestValue) {
                best = move;
                bestValue = value;
            }
        }
        return best;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            String[] words = String.join(" ", arguments).split(" ");
            int depth = words.length > 2 ? Integer.parseInt(words[2]) : DEFAULT_DEPTH;
            System.out.println(choose(words[0].replace("/", "").toCharArray(), words[1].charAt(0), depth));
            return;
        }
        char[] board = ".".repeat(36).toCharArray();
        char side = 'w';
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null && !line.equals("quit"); line = input.readLine()) {
            String[] words = line.trim().split("\\s+");
            switch (words[0]) {
                case "ugi" -> {
                    System.out.println("option name Search type combo default alphabeta var alphabeta var minimax");
                    System.out.println("id name example player\nugiok");
                }
                case "setoption" -> prune = !words[words.length - 1].equalsIgnoreCase("minimax");
                case "isready" -> System.out.println("readyok");
                case "position" -> {
                    boolean hasBoard = words[1].equals("fen");
                    board = (hasBoard ? words[2].replace("/", "") : ".".repeat(36)).toCharArray();
                    side = hasBoard ? words[3].charAt(0) : 'w';
                    for (int word = hasBoard ? 5 : 3; word < words.length; word++) { // after "moves"
                        board = play(board, side, Move.parse(words[word]));
                        side = other(side);
                    }
                }
                case "go" -> {
                    boolean hasDepth = words.length > 2 && words[1].equals("depth");
                    int depth = hasDepth ? Integer.parseInt(words[2]) : DEFAULT_DEPTH;
                    System.out.println("bestmove " + choose(board, side, depth));
                }
                default -> {}
            }
            System.out.flush();
        }
    }
}
