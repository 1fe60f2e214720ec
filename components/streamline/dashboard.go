package streamline

import _ "embed" // for the dashboard

//go:embed dashboard.json
var dashboard string
