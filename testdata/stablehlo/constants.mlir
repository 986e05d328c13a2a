// Each spelling of a constant.
module @constants {
  func.func @main(
      %x: tensor<f32>)
      -> (tensor<2x2xf32>, tensor<3xf32>, tensor<2xbf16>, tensor<2xi4>, tensor<2xui64>, tensor<3xi1>, tensor<2xcomplex<f64>>, tensor<1000x1000xf16>, tensor<2xf8E4M3FN>, tensor<i64>) {
    %0 = stablehlo.constant dense<[[1.5, -0.0], [3.40282347E+38, 1.401300e-45]]> : tensor<2x2xf32>
    %1 = stablehlo.constant dense<[0x7F800000, 0xFF800000, 0x3F800001]> : tensor<3xf32>
    %2 = stablehlo.constant dense<"0x803F00C0"> : tensor<2xbf16>
    %3 = stablehlo.constant dense<[-8, 7]> : tensor<2xi4>
    %4 = stablehlo.constant dense<[18446744073709551615, 0]> : tensor<2xui64>
    %5 = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
    %6 = stablehlo.constant dense<[(1.0, -2.0), (0.1, 0.0)]> : tensor<2xcomplex<f64>>
    %7 = stablehlo.constant dense<0.1> : tensor<1000x1000xf16>
    %8 = stablehlo.constant dense<[448.0, 0.015625]> : tensor<2xf8E4M3FN>
    %9 = stablehlo.constant dense<-9223372036854775808> : tensor<i64>
    return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9
        : tensor<2x2xf32>, tensor<3xf32>, tensor<2xbf16>, tensor<2xi4>, tensor<2xui64>, tensor<3xi1>, tensor<2xcomplex<f64>>, tensor<1000x1000xf16>, tensor<2xf8E4M3FN>, tensor<i64>
  }
}
