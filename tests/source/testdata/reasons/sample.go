package sample

var state = conditions.Stalled("InvalidSpec", "spec.size is too large")
