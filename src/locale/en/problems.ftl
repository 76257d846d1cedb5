### The statements. `report/statement.rs` says which Markdown and TeX they may use.

problem = { $problem }

title-squares = Dragon Squares
statement-squares =
    Dragon curves are drawn on a grid whose $x$ axis points right and whose $y$ axis points down.

    A curve of generation $0$ is one segment of length $1$. It leaves its start $(x, y)$ in direction $d$, where $0$ is right, $1$ is up, $2$ is left and $3$ is down.

    To make the next generation, turn a copy of the whole curve a quarter turn clockwise about the curve's end, and add it to the curve. The new end is where the copy of the start has landed. For example, the curve of generation $2$ that leaves $(5, 5)$ in direction $0$ visits $(5, 5)$, $(6, 5)$, $(6, 4)$, $(5, 4)$ and $(5, 3)$.

    { $by_sides ->
        [true] Given several curves, count the $1 \times 1$ squares of the grid whose four sides are all drawn. The sides may belong to different curves.
       *[false] Given several curves, count the $1 \times 1$ squares of the grid whose four corners all lie on curves. A square's sides need not be drawn.
    }

    ## Input

    The first line has the number of curves, $N$ ($1 \le N \le 20$). { $rows_first ->
        [true] Each of the next $N$ lines has four integers $y$, $x$, $d$ and $g$: a curve's start, with its row $y$ first and then its column $x$, its direction ($0 \le d \le 3$) and its generation ($0 \le g \le 10$).
       *[false] Each of the next $N$ lines has four integers $x$, $y$, $d$ and $g$: a curve's start, its direction ($0 \le d \le 3$) and its generation ($0 \le g \le 10$).
    }

    Every point of every curve has $0 \le x \le 100$ and $0 \le y \le 100$. Curves may cross and overlap.

    ## Output

    Print the number of such squares.

title-substrings = Dragon Substrings
statement-substrings =
    The dragon curve can be written as a string of drawing orders: `F` draws one segment, `+` turns left, `-` turns right, and `X` and `Y` draw nothing.

    Generation $0$ is `FX`. To make the next generation, replace every `X` with `X+YF` and every `Y` with `FX-Y`, all at once.

    So generation $1$ is `FX+YF`, and generation $2$ is `FX+YF+FX-YF`. The string about doubles each time, and soon grows too long to write down. Your task is to print small parts of it.

    ## Input

    The first line has the number of queries, $c$ ($1 \le c \le 50$). Each of the next $c$ lines has three integers: a generation $n$ ($0 \le n \le 50$), a position $p$ ($1 \le p \le 10^9$) and a length $l$ ($1 \le l \le 50$).

    Positions are counted from $1$. Generation $n$ always has at least $p + l - 1$ characters.

    ## Output

    For each query, print one line with the $l$ characters of generation $n$ that begin at position $p$.

limits = Limits for one run
language-limits = { $seconds } s, { $mib } MiB
example-input = Sample Input { $number }
example-output = Sample Output { $number }
generations = How the curve grows
generation-chooser = Generation
generation-drawn = { $number ->
        [0] Generation 0 is { $segments } segment.
       *[other] Generation { $number } has { $segments } segments. The blue half is the generation before, and the red half its turned copy.
    }
generation-spelled = Generation { $number }: { $text }
