name: Dragon Squares
uuid: 6d0c1f0e-5a3b-4c59-9d6e-2b7f41a8c315
source: After Baekjoon 15685
validation: custom
