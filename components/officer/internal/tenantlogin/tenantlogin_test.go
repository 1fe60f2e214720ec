package tenantlogin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// apiServer knows the users of some tokens.
type apiServer struct {
	users   map[string]string
	reviews int
	err     error
}

func (a *apiServer) Create(_ context.Context, review *authenticationv1.TokenReview, _ metav1.CreateOptions) (*authenticationv1.TokenReview, error) {
	a.reviews++
	review.Status.User.Username, review.Status.Authenticated = a.users[review.Spec.Token]
	return review, a.err
}

func TestATokenIsReviewedOnceInAWhileAndNoFloodLocksItOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &apiServer{users: map[string]string{
			"reader": "system:serviceaccount:shop:" + Account, "pod": "system:serviceaccount:shop:default", "person": "shop:" + Account,
		}}
		handler := NewChecker(api).Handler(func(w http.ResponseWriter, _ *http.Request, namespace string) { _, _ = io.WriteString(w, namespace) })
		get := func(token string) string {
			request, response := httptest.NewRequest("GET", "/metrics", nil), httptest.NewRecorder()
			request.Header.Set("Authorization", "Bearer "+token)
			handler.ServeHTTP(response, request)
			if response.Code != http.StatusOK {
				return fmt.Sprint(response.Code)
			}
			return response.Body.String()
		}
		assert.Equal(t, []string{"shop", "shop", "401", "401", "401"}, []string{get("reader"), get("reader"), get("pod"), get("person"), get("")})
		assert.Equal(t, 3, api.reviews)

		time.Sleep(reviewLasts)
		for i := range 1000 {
			get(fmt.Sprint(i))
		}
		assert.Equal(t, "shop", get("reader"))
		assert.Equal(t, 3+reviewBurst+1, api.reviews)

		time.Sleep(reviewLasts)
		api.err = errors.New("down")
		assert.Equal(t, "503", get("reader"))
		api.err = nil
		delete(api.users, "reader")
		assert.Equal(t, "401", get("reader"))
	})
}
