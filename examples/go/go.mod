module dragon-judge

go 1.21
