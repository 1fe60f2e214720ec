package sample

const (
	ReasonTooLarge = "TooLarge"
)
