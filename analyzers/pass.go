package analyzers

import (
	"sync"

	"github.com/kdrift/kdrift-lint/analyzers/catalog"
	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Pass is what the rules see of one environment. Its methods are safe for concurrent use.
type Pass struct {
	Env      *manifest.Environment
	Declared Declared
	// Catalog is nil where the built-in entries are all there is.
	Catalog *catalog.Catalog
	// Siblings holds the passes of every environment in the run, this one among them.
	Siblings []*Pass
	// Base is the same environment at the base revision, or nil.
	Base *Pass

	derived sync.Map
}

// analysis is something that several rules derive from a pass. It is worked out once.
type analysis[T any] struct {
	compute func(*Pass) T
}

func (a *analysis[T]) of(pass *Pass) T {
	once, ok := pass.derived.Load(a)
	if !ok {
		once, _ = pass.derived.LoadOrStore(a, sync.OnceValue(func() T { return a.compute(pass) }))
	}
	result, _ := once.(func() T)
	return result()
}

var controllers = analysis[[]*catalog.Controller]{func(p *Pass) []*catalog.Controller { return p.Catalog.Controllers(p.Env) }}

// Controllers returns the containers that the catalog knows.
func (p *Pass) Controllers() []*catalog.Controller { return controllers.of(p) }

var authorizer = analysis[*rbac.Authorizer]{func(p *Pass) *rbac.Authorizer { return rbac.New(p.Env) }}

// Authorizer returns the environment's roles and bindings.
func (p *Pass) Authorizer() *rbac.Authorizer { return authorizer.of(p) }
