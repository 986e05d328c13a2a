"builtin.module"() <{sym_name = "constants"}> ({
  "func.func"() <{function_type = (tensor<f32>) -> (tensor<2x2xf32>, tensor<3xf32>, tensor<2xbf16>, tensor<2xi4>, tensor<2xui64>, tensor<3xi1>, tensor<2xcomplex<f64>>, tensor<1000x1000xf16>, tensor<2xf8E4M3FN>, tensor<i64>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<f32>):
    %0 = "stablehlo.constant"() <{value = dense<[[1.500000e+00, -0.000000e+00], [3.40282347E+38, 1.401300e-45]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
    %1 = "stablehlo.constant"() <{value = dense<[0x7F800000, 0xFF800000, 1.00000012]> : tensor<3xf32>}> : () -> tensor<3xf32>
    %2 = "stablehlo.constant"() <{value = dense<[1.000000e+00, -2.000000e+00]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
    %3 = "stablehlo.constant"() <{value = dense<[-8, 7]> : tensor<2xi4>}> : () -> tensor<2xi4>
    %4 = "stablehlo.constant"() <{value = dense<[18446744073709551615, 0]> : tensor<2xui64>}> : () -> tensor<2xui64>
    %5 = "stablehlo.constant"() <{value = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
    %6 = "stablehlo.constant"() <{value = dense<[(1.000000e+00,-2.000000e+00), (1.000000e-01,0.000000e+00)]> : tensor<2xcomplex<f64>>}> : () -> tensor<2xcomplex<f64>>
    %7 = "stablehlo.constant"() <{value = dense<9.997550e-02> : tensor<1000x1000xf16>}> : () -> tensor<1000x1000xf16>
    %8 = "stablehlo.constant"() <{value = dense<[4.480000e+02, 1.562500e-02]> : tensor<2xf8E4M3FN>}> : () -> tensor<2xf8E4M3FN>
    %9 = "stablehlo.constant"() <{value = dense<-9223372036854775808> : tensor<i64>}> : () -> tensor<i64>
    "func.return"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (tensor<2x2xf32>, tensor<3xf32>, tensor<2xbf16>, tensor<2xi4>, tensor<2xui64>, tensor<3xi1>, tensor<2xcomplex<f64>>, tensor<1000x1000xf16>, tensor<2xf8E4M3FN>, tensor<i64>) -> ()
  }) : () -> ()
}) : () -> ()
