package common

// ConditionAvailable is True while a resource can serve its clients, even if its latest spec has not rolled out.
const ConditionAvailable = "Available"

// ReasonOpenWithNoLogin means that every namespace can reach a port that asks for no login. Exposed is then True.
const ReasonOpenWithNoLogin = "OpenWithNoLogin"
