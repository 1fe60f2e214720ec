package sample

func grow(v *volume) {
	if v.size = v.size * 2; v.size > limit {
		return
	}
}
