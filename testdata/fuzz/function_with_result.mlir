%0 = "func.func"() ({}) : () -> tensor<f32>
func.return %0 : tensor<f32>
