namespaced: false
