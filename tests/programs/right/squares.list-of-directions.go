package main

import "fmt"

func main() {
	var on [102][102]bool
	var n int
	fmt.Scan(&n)
	for ; n > 0; n-- {
		var x, y, d, g int
		fmt.Scan(&x, &y, &d, &g)
		way := []int{d}
		for ; g > 0; g-- {
			for i := len(way) - 1; i >= 0; i-- {
				way = append(way, (way[i]+1)%4)
			}
		}
		on[x][y] = true
		for _, to := range way {
			x += []int{1, 0, -1, 0}[to]
			y += []int{0, -1, 0, 1}[to]
			on[x][y] = true
		}
	}
	total := 0
	for x := 0; x < 100; x++ {
		for y := 0; y < 100; y++ {
			if on[x][y] && on[x+1][y] && on[x][y+1] && on[x+1][y+1] {
				total++
			}
		}
	}
	fmt.Println(total)
}
