// Package router plays vLLM Semantic Router v0.3.0 on its ext_proc port, with that release's faults.
//
// It has the signals that need no model (keywords and roles), the plugins that need no other service, the algorithm
// "ratings" and the cache in memory. Any other signal never matches, and any other algorithm picks the first model.
// The test in this folder holds both this package and the real router to the same behaviour.
package router
