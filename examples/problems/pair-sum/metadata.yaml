title: A pair with a given sum
