package sample

var isTooLarge = strings.Contains(state.Message, "too large")
