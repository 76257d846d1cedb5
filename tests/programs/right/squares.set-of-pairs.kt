fun main() {
    val points = HashSet<Pair<Int, Int>>()
    repeat(readln().trim().toInt()) {
        var (x, y, d, g) = readln().trim().split(" ").map { it.toInt() }
        var way = listOf(d)
        repeat(g) { way = way + way.asReversed().map { (it + 1) % 4 } }
        points.add(x to y)
        for (step in way) {
            x += intArrayOf(1, 0, -1, 0)[step]
            y += intArrayOf(0, -1, 0, 1)[step]
            points.add(x to y)
        }
    }
    println(points.count { (x, y) -> (x + 1 to y) in points && (x to y + 1) in points && (x + 1 to y + 1) in points })
}
